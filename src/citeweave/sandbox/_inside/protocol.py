"""What the parent and the interpreter say to each other.

A job's request and output use descriptors of its own and never pass through the interpreter,
whose memory every later job inherits.
"""

import struct

# From the parent, with the job's descriptors: the hard limits on CPU seconds, data, address space
# and the size of a file.
ORDER = struct.Struct("4q")
DESCRIPTORS = 4
CHANNEL = 3
"""The descriptor after the standard three, which brings the request and takes the values."""

# From the interpreter: one of the kinds below, an exit code and CPU seconds.
REPORT = struct.Struct("iid")
CONFINED, READY, STRAGGLERS, ENDED = range(4)

# Each line from a job starts with one of these, and goes on in JSON.
VALUE, FAILURE = b"v", b"f"
# An empty line says that the handler has finished.
FINISHED = b"\n"
