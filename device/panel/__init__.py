"""LEDs, OLED, buzzer and buttons, and the same panel in a terminal."""
