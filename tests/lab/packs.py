"""Small home-made packs, so that no test rests on the balance of a starter pack."""

EVEN = "hp=16 stat=5 stamina=3 damage=d6"

BEYOND = """
game = "beyond"

[foes.straw-man]
name = "Straw Man"
wounds = 1
harm = 0
attacks = []

[foes.avalanche]
name = "=Avalanche <b>$x$ 李雷"
rank = "boss"
wounds = 999
harm = 99
set = { target = 40, jokers_pass = false, stacks = 0 }
attacks = [{}, {}, {}, {}, {}, {}, {}, {}, {}]

[foes.sparrer]
name = "Sparrer, the 2nd"
rank = "elite"
wounds = 9
harm = 4
attacks = [{ red_black = true }, { red_black = true }]

[adventures.toss]
name = "The Toss"
start = "coin"

[adventures.toss.scenes.coin]
name = "A coin"
text = "It spins."

[[adventures.toss.scenes.coin.choices]]
label = "Call it"
then = { to = "heads" }

[[adventures.toss.scenes.coin.choices]]
label = "Look away"
then = { to = "tails" }

[adventures.toss.scenes.heads]
name = "Heads"
text = "Yours."
ending = "won"

[adventures.toss.scenes.tails]
name = "Tails"
text = "Theirs."
ending = "lost"
"""

THROUGH = """
game = "through"

[foes.scarecrow]
name = "Scarecrow"
hp = 1
stamina = 0

[foes.tide]
name = "The Tide"
hp = 9999
stat = 9
weapon = { damage = "999" }
"""

SHEET = """
game = "beyond"
name = "Brann"
aspect = "health"

[attributes]
health = 5
sense = -5
determination = 4
charisma = 0
"""
