"""Cameras, phones, streams, films and folders, as frames."""
