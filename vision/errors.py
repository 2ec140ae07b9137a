class VisionError(Exception):
    """A file or camera that cannot be used: a message key and its arguments, for the caller to word."""

    def __init__(self, key: str, /, **details: str | int) -> None:
        super().__init__(key, details)
        self.key, self.details = key, details
