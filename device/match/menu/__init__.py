"""The menu that the three buttons work, as pure state. The panel draws it."""
