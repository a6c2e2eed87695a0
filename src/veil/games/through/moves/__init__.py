"""What each seat can do with one tap, as bare commands. `present/offers` words them."""
