"""What a seat can do with one tap, as bare commands. `present` words them, and bots pick one."""
