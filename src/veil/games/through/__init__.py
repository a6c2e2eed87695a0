"""Through the Veil.

Read its rules in this order: model, party, checks, fight, magic, death, gm, triggers. Then come
moves, and the bot and present that use them.
"""
