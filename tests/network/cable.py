"""A cable between two TAP devices, which can be slowed or cut. Not every kernel has tc's netem.

Each line of its input gives the seconds that a frame takes each way, and whether each end is heard.
"""

import fcntl
import json
import os
import select
import struct
import sys
import time
from collections import deque
from contextlib import suppress

TUNSETIFF, TAP_WITHOUT_HEADER = 0x400454CA, 0x1002


def tap(name):
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", name.encode(), TAP_WITHOUT_HEADER))
    return device


def main():
    ends = [tap(name) for name in sys.argv[1:]]
    delay, heard, under_way = 0, [True, True], deque()
    print("ready", flush=True)
    while True:
        wait = max(0, under_way[0][0] - time.monotonic()) if under_way else None
        for source in select.select([sys.stdin, *ends], [], [], wait)[0]:
            if source is sys.stdin:
                if not (line := sys.stdin.readline()):
                    return
                delay, *heard = json.loads(line)
                print("set", flush=True)
            elif (frame := os.read(source, 65536)) and heard[ends.index(source)]:
                under_way.append((time.monotonic() + delay, ends[1 - ends.index(source)], frame))
        while under_way and under_way[0][0] <= time.monotonic():
            _, end, frame = under_way.popleft()
            with suppress(OSError):  # that end is down
                os.write(end, frame)


if __name__ == "__main__":
    main()
