"""The plugin chooses and words refusals as `armlet exec` does. Here both describe the same calls."""

import json
import subprocess
import sys
import textwrap

from armlet.refusals import describe, is_refusal
from armlet.server import binary

CLIENT = """
import os, subprocess, sys, urllib.error, urllib.request

def call(method, path, body=None, version="2021-04-01"):
    url = f"{os.environ['ARMLET_URL']}/subscriptions/{os.environ['AZURE_SUBSCRIPTION_ID']}/resourceGroups/{path}"
    headers = {"Authorization": "Bearer " + os.environ["ARMLET_TOKEN"], "Content-Type": "application/json"}
    try:
        urllib.request.urlopen(urllib.request.Request(f"{url}?api-version={version}", body, headers, method=method))
    except urllib.error.HTTPError:
        pass

def armlet(*arguments):
    return subprocess.check_output([sys.argv[1], *arguments], text=True)

armlet("fault", "add", "gone", "--group", "struck", "--then", "error: { code: Gone, status: 404, message: Gone }")
for name, location in [("demo", b"eastus"), ("other", b"eastus"), ("one", b"mars"), ("two", b"mars")]:
    call("PUT", name, b'{"location": "%s"}' % location)
call("PUT", "demo/providers/Microsoft.Network/routeTables/routes", b'{"location": "eastus"}', "2024-05-01")
call("GET", "other/providers/Microsoft.Network/routeTables/routes", None, "2024-05-01")
call("GET", "absent")
call("GET", "struck")
call("GET", "demo/providers/No.Such/things/a")
call("DELETE", "absent")
print(armlet("journal", "--failed", "--format", "json"), end="")
"""


def test_they_are_those_of_execs_summary() -> None:
    done = subprocess.run(
        [binary(), "exec", "--", sys.executable, "-c", CLIENT, binary()], capture_output=True, text=True, check=True
    )
    failures = [json.loads(line) for line in done.stdout.splitlines()]
    refusals = list(filter(is_refusal, failures))
    assert (len(failures), len(refusals)) == (7, 6)
    assert "6 refused" in done.stderr
    assert textwrap.indent(describe(refusals), "  ") in done.stderr
