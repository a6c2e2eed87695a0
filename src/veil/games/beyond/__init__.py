"""Beyond the Veil.

Read its rules in this order: model, checks, hands, party, conflict, gm, triggers. Then come
moves, and the bot and present that use them.
"""
