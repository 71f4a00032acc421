"""Hosts as Linux namespaces on a bridge. The bridge is in a private namespace too, so no packet leaves it."""

import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import psutil

# The kernel ends all processes of a PID namespace with its first one, and then deletes their network interfaces.
_UNSHARE_HOST = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
UNSHARE_NETWORK = [*_UNSHARE_HOST, "--map-root-user"]
_HOST_INIT = "mount -t tmpfs tmpfs /dev/shm || exit; echo started; sleep infinity & wait"
_SUBNET = "192.0.2"  # reserved for documentation by RFC 5737
_BRIDGE_NUMBER = 1
_interface_numbers = count()  # an interface outlives its namespace briefly, so names are not reused


def find_namespace_error():
    """Return why this machine cannot create a `Network`, or None if it can."""
    if not shutil.which("unshare"):
        return "there is no `unshare` command"
    process = subprocess.run([*UNSHARE_NETWORK, *_UNSHARE_HOST, "true"], capture_output=True, text=True)
    return process.stderr.strip() if process.returncode else None


class Host:
    """A network, PID and mount namespace with one address. Its /dev/shm is private."""

    def __init__(self, name, number, peer_numbers):
        self.name = name
        self.address = f"{_SUBNET}.{number}"
        self._number = number
        self._peer_numbers = peer_numbers
        self._children = []
        self.is_running = False

    def start(self):
        """Create the namespaces, and attach them to the bridge."""
        command = [*_UNSHARE_HOST, "sh", "-c", _HOST_INIT]
        unshare = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        output = unshare.stdout.readline().strip()
        assert output == "started", f"cannot create the namespaces of {self.name}: {output}"
        (self._init,) = unshare.children()
        self._children = [unshare]
        self._port = f"port{next(_interface_numbers)}"
        _run_ip_commands(
            [
                f"link add name {self._port} type veth peer name eth0 netns {self._init.pid}",
                f"link set dev {self._port} master bridge0 up",
            ]
        )
        _run_ip_commands(_list_interface_commands("eth0", self._number, self._peer_numbers), self._get_prefix())
        self.is_running = True

    def kill(self):
        """Send SIGKILL to all its processes. Its address then answers no packet."""
        self.is_running = False
        self._init.kill()
        for child in self._children:
            child.wait()

    def start_process(self, command, **options):
        """Run `command` on this host. `options` are those of `subprocess.Popen`."""
        # Linux shares CPU time among sessions, so that a busy host does not starve another's health checks.
        arguments = [*self._get_prefix(), *map(str, command)]
        self._children.append(subprocess.Popen(arguments, start_new_session=True, **options))
        return self._children[-1]

    def create_listener(self, port):
        """Return a socket of the calling process that listens on this host's address."""

        def listen_in_namespace():
            with Path(f"/proc/{self._init.pid}/ns/net").open() as namespace:
                os.setns(namespace, os.CLONE_NEWNET)  # affects only this thread
            return socket.create_server((self.address, port))

        with ThreadPoolExecutor(1) as pool:
            return pool.submit(listen_in_namespace).result()

    def disconnect(self, peer=None):
        """Silently drop its packets from and to the host `peer`, or all of them. Only one pair is cut at a time."""
        if peer is None:
            _run_ip_commands([f"link set dev {self._port} nomaster"])
        else:
            _run_ip_commands(f"link set dev {host._port} type bridge_slave isolated on" for host in (self, peer))

    def reconnect(self):
        """Revert `disconnect` for this host."""
        _run_ip_commands(
            [f"link set dev {self._port} master bridge0", f"link set dev {self._port} type bridge_slave isolated off"]
        )

    def _get_prefix(self):
        return ["nsenter", f"--target={self._init.pid}", "--net", "--pid", "--mount", "--wd"]


def create_network(names):
    """Return a running `Host` for each of `names`. The caller must be the first process under `UNSHARE_NETWORK`."""
    assert os.getpid() == 1, "a bridge must not be added to the machine's own network namespace"
    numbers = range(_BRIDGE_NUMBER, _BRIDGE_NUMBER + 1 + len(names))
    _run_ip_commands(
        ["link add name bridge0 type bridge", *_list_interface_commands("bridge0", _BRIDGE_NUMBER, numbers)]
    )
    hosts = {name: Host(name, number, numbers) for name, number in zip(names, numbers[1:], strict=True)}
    for host in hosts.values():
        host.start()
    return hosts


def _list_interface_commands(interface, number, peer_numbers):
    """Neighbours are permanent, because a failed ARP request would tell a sender that its packets are lost."""
    return [
        "link set dev lo up",
        f"link set dev {interface} address {_get_mac_address(number)} up",
        f"address add {_SUBNET}.{number}/24 dev {interface}",
        *(
            f"neighbour add {_SUBNET}.{peer} lladdr {_get_mac_address(peer)} dev {interface} nud permanent"
            for peer in peer_numbers
        ),
    ]


def _get_mac_address(number):
    return f"02:00:00:00:00:{number:02x}"


def _run_ip_commands(commands, prefix=()):
    subprocess.run([*prefix, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)
