"""What every reader of people's files needs: their encodings, zip archives and workbooks."""


class UnreadableError(Exception):
    """A file or record cannot be used. The message gives the cause and the remedy."""
