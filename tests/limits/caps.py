"""Caps on a process, so that a lost limit fails a test and not the machine."""

import resource
import sys

import psutil
import pytest

CPU_SECONDS = 90  # several times what any of these processes needs

needs_caps = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux to cap a process")


def cap(pid, more_megabytes):
    most = psutil.Process(pid).memory_info().vms + more_megabytes * 2**20
    resource.prlimit(pid, resource.RLIMIT_AS, (most, most))
    resource.prlimit(pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
