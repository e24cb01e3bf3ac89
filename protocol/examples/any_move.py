import json
import random
import sys

for line in sys.stdin:
    print(*random.choice(json.loads(line)["legal"]), flush=True)
