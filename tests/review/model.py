"""Stands in for a model's command. It behaves as its first argument says, and keeps its prompts in the second."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

manner, folder = sys.argv[1], Path(sys.argv[2])
prompt = sys.stdin.buffer.read().decode()
call = len(list(folder.glob("prompt-*")))
(folder / f"prompt-{call}").write_text(prompt, encoding="utf-8")

packet = re.findall(r'Its "packet" is "(.+)"', prompt)[-1]
numbers = [int(number) for number in re.findall(r"^\[(\d+)\]", prompt, re.MULTILINE)]
good = {
    "read": {"entries": [], "episodes": [{"n": [n], "summary": f"The gate stuck, case {n}."} for n in numbers]},
    "group": {"patterns": [{"n": numbers, "title": "The gate sticks"}]},
}.get(packet.partition("-")[0], {"skip": True})
answer = json.dumps({"packet": packet, **good})

if manner == "rambles":
    first = json.dumps({"packet": packet, "skip": True})
    print(f'<think>{{"a": 1}} Or {first}? No {{"b": }}.</think>\nSure!\n```json\n\x1b[1m{answer}\x1b[0m\n```\n{{Bye}}')
elif manner == "lies" or (manner == "learns" and "was refused" not in prompt):
    print(json.dumps({"packet": packet, "entries": [{"n": [4711], "kind": "fact"}]}))
elif manner == "strays":
    print(answer.replace(packet, "read-00000000-1-28000-000000"))
elif manner == "echoes":
    print(prompt)
elif manner == "fails":
    print(answer)
    sys.exit(f"Not logged in with {sys.argv[3]}")
elif manner == "floods":
    while True:
        print("word " * 100_000)
elif manner == "hangs" or (manner == "tires" and call):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    (folder / "started").write_text(f"{os.getpid()} {child.pid}")
    (folder / "started").rename(folder / "pids")
    time.sleep(60)
else:
    print(answer)
