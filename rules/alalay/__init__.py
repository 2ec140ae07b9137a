"""Cacho Alalay, from Bolivia: a score sheet, two throws and a volteo."""
