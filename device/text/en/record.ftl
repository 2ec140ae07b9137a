## The journal

match-damaged = Match { $id } is damaged, or from a newer release, and is left out. The others are whole
last-match-unreadable = The last match cannot be read now; it is kept, and a new one begun
ui-damaged = These matches are damaged, and are left out:
