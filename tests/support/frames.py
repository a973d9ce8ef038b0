"""Spares deep calls a cost of CPython's, which was a quarter of the time of a test of the API.

CPython keeps frames in blocks of 16 KB. It maps a block when a call needs one and unmaps it on
return, so a loop that runs at the edge of a block makes two system calls each time round.
"""


def call_in_large_block(function):
    """A frame of just over 512 KB gets a block of 1 MB, and the calls below it share the rest."""

    def call():
        return function()

    call.__code__ = call.__code__.replace(co_stacksize=2**16)
    return call()
