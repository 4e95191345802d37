"""The server's tuning values. Times are in real seconds."""

from ipaddress import ip_address

MOST_GUESTS = 500
CROWD = 60  # with more guests than this, the server waits longer so as to do more at once
GATHERING = 0.004  # for which a crowd's actions wait for others
NEWS_WAIT, CROWD_NEWS_WAIT = 0.015, 0.075  # for which a change waits for others, before it is sent

# One guest.
MESSAGE_BYTES = 64_000
UNREAD_BYTES = 1_000_000  # a longer message is not read even to be refused
LONG_BYTES, BYTES_A_SECOND = 1000, 256_000  # longer messages are read no faster than this
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 60, 200
VIEW_COUNTS = 30  # a request for the whole view counts as so many messages
REFUSALS = 2000  # for coming too fast or being unreadable, before the connection is closed
SHARE_OF_TIME, TIME_AT_ONCE = 0.1, 0.05  # of the server's, that its messages may take
SLOW_COMMANDS = 4  # that may be under way, before its next message waits
PAUSE = 0.002  # after a message that is refused, and before any that is no event
BACKLOG_BYTES, BACKLOG_PACKETS = 4_000_000, 600  # that may wait to be sent
RESULTS_KEPT, RESULTS_SECONDS = 64, 600  # to answer a repeated action id, and for how long after it has left
PING_EVERY, PING_PATIENCE = 2, 12

# One other machine.
LINES, LINES_HERE = 32, 1000  # the second is for this machine
LOITERING = 15  # for which a connection may stay without being let in
ARRIVALS_A_SECOND, ARRIVALS_AT_ONCE = 2, 40  # tries to join, whether or not they are let in
NEW_SOULS_A_SECOND, NEW_SOULS_AT_ONCE = 1 / 60, 20
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 20, 100  # to /hello and /health, and new sessions
POLLS_A_SECOND, POLLS_AT_ONCE = 300, 600  # requests within sessions that have no WebSocket
POLL_BYTES = 4000  # each so many in such a request count as one more
WRONG_CODES, WRONG_CODES_IN_ALL, WRONG_CODE_SECONDS = 10, 40, 60


def is_this_machine(address: str) -> bool:
    return ip_address(address).is_loopback


def lines_from(address: str) -> int:
    return LINES_HERE if is_this_machine(address) else LINES
