from django.dispatch import Signal

# Bulk writes skip post_save and m2m_changed. Whoever makes one sends this, inside the same
# transaction, with `ids`: a list of the places it created or changed.
places_changed = Signal()
