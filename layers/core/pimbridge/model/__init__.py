"""The catalog in the business's words: items, values, media, links and categories.

Nothing here reads or writes anything. items.py has the function that the rest leads up to.
"""
