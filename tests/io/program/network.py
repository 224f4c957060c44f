"""Several machines on this one: network namespaces, joined by a switch that delays every packet.

The namespaces have no route to anything else. The switch is a relay, since not every kernel has netem.
"""

import array
import collections
import contextlib
import fcntl
import os
import select
import shutil
import signal
import socket
import struct
import subprocess
import threading
import time
import unittest
from collections.abc import Iterator
from pathlib import Path

SUBNET = "10.77.0"
MTU = 9000
EVERY_PROTOCOL = 3
SO_RCVBUFFORCE = 33
SIOCETHTOOL = 0x8946
ETHTOOL_STXCSUM = 0x17


def ip(*words: str) -> str:
    return subprocess.run(["ip", *words], check=True, capture_output=True, text=True).stdout


@contextlib.contextmanager
def inside(namespace: str) -> Iterator[None]:
    """Moves this thread. A socket stays in the namespace in which it was made."""
    with Path("/proc/thread-self/ns/net").open() as home, Path("/run/netns", namespace).open() as there:
        os.setns(there, os.CLONE_NEWNET)
        try:
            yield
        finally:
            os.setns(home, os.CLONE_NEWNET)


def compute_checksums(interface: str) -> None:
    """A veth leaves them out, and a packet that has passed through the relay would be refused for that."""
    request = array.array("I", [ETHTOOL_STXCSUM, 0])
    with socket.socket() as any_socket:
        fcntl.ioctl(
            any_socket, SIOCETHTOOL, struct.pack("16sP16x", interface.encode(), request.buffer_info()[0])
        )


class Network(contextlib.ExitStack):
    """Node N is called nodeN. Making one skips the test where that is not possible."""

    def __init__(self, folder: Path, nodes: int, delay: float) -> None:
        super().__init__()
        self.delay = delay
        self.cut_off: set[int] = set()
        self.bytes_from = [0] * nodes
        self.prefix = f"myriad{os.getpid()}"
        self.nodes = nodes
        self.agent = folder / "log_in"
        self.ports: list[socket.socket] = []
        try:
            self.build()
        except (OSError, subprocess.CalledProcessError) as error:
            self.close()
            cause = getattr(error, "stderr", None) or error
            raise unittest.SkipTest(f"needs iproute2, and the right to make namespaces: {cause}") from error
        is_over = threading.Event()
        relay = threading.Thread(target=self.relay, args=[is_over])
        relay.start()
        self.callback(relay.join)
        self.callback(is_over.set)

    def namespace(self, node: int | str) -> str:
        return f"{self.prefix}-{node}"

    def address(self, node: int) -> str:
        return f"{SUBNET}.{node + 1}"

    def processes(self, node: int | str) -> list[int]:
        return [int(word) for word in ip("netns", "pids", self.namespace(node)).split()]

    def on(self, node: int, *command: str) -> list[str]:
        return [str(self.agent), self.address(node), "exec", *command]

    def add_namespace(self, node: int | str) -> None:
        ip("netns", "add", self.namespace(node))
        self.callback(self.remove_namespace, node)

    def remove_namespace(self, node: int | str) -> None:
        for pid in set(self.processes(node)) - {os.getpid()}:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        ip("netns", "delete", self.namespace(node))

    def build(self) -> None:
        # It stands in for ssh. Each node needs its own host name, or MPI would use shared memory.
        self.agent.write_text(
            "#!/bin/sh\n"
            "node=$((${1##*.} - 1)) && shift\n"
            f"exec {shutil.which('ip')} netns exec {self.prefix}-$node "
            'unshare --uts sh -c "hostname node$node && $*"\n'
        )
        self.agent.chmod(0o755)
        switch = self.namespace("switch")
        self.add_namespace("switch")
        for node in range(self.nodes):
            own, port = self.namespace(node), f"port{node}"
            self.add_namespace(node)
            address = f"02:00:00:00:00:{node:02x}"
            pair = f"link add eth0 address {address} mtu {MTU} type veth peer name {port} mtu {MTU}"
            ip("-n", own, *pair.split(), "netns", switch)
            ip("-n", own, "address", "add", f"{self.address(node)}/24", "dev", "eth0")
            for namespace, interface in ((own, "lo"), (own, "eth0"), (switch, port)):
                ip("-n", namespace, "link", "set", interface, "up")
            with inside(own):
                compute_checksums("eth0")
            with inside(switch):
                self.ports.append(self.enter_context(socket.socket(socket.AF_PACKET, socket.SOCK_RAW)))
            self.ports[-1].setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 1 << 24)
            self.ports[-1].bind((port, EVERY_PROTOCOL))
        subprocess.run(self.on(0, "true"), check=True, capture_output=True, text=True)

    def relay(self, is_over: threading.Event) -> None:
        under_way: collections.deque[tuple[float, int, bytes]] = collections.deque()
        while not is_over.is_set():
            pause = max(under_way[0][0] - time.monotonic(), 0) if under_way else 0.1
            for port in select.select(self.ports, [], [], pause)[0]:
                packet, (_, _, direction, *_) = port.recvfrom(2 * MTU)
                if direction != socket.PACKET_OUTGOING:
                    under_way.append((time.monotonic() + self.delay, self.ports.index(port), packet))
            while under_way and under_way[0][0] <= time.monotonic():
                _, sender, packet = under_way.popleft()
                self.bytes_from[sender] += len(packet)
                is_for_all = packet[0] & 1
                for receiver in range(self.nodes) if is_for_all else [packet[5]]:
                    if receiver != sender and not {sender, receiver} & self.cut_off:
                        self.ports[receiver].send(packet)
