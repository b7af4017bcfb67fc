"""A connection: in order and without gaps, until it is cut."""

from collections import deque


class Link:
    def __init__(self, hello, instance):
        #: Which load of which page dialled.
        self.instance = instance
        self.up = deque([hello])
        self.down = deque()
        self.is_cut = False
        #: Who the table knows this as, from the `hello` until the server sees the link end.
        self.peer = None

    def to_server(self, message):
        if not self.is_cut:
            self.up.append(message)

    def to_client(self, message):
        if not self.is_cut:
            self.down.append(message)

    def cut(self, random):
        """Neither end knows yet, and some of what was on its way still arrives."""
        self.is_cut = True
        for queue in (self.up, self.down):
            for _ in range(random.randint(0, len(queue))):
                queue.pop()
