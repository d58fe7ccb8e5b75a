"""Serves a Gradio chat on loopback, and prints its address. The argument is the replies' script."""

import json
import sys
import time
from collections.abc import Iterator

import gradio

script = json.loads(sys.argv[1])


def reply(prompt: str, _history: list[dict[str, str]]) -> Iterator[str]:
    text = ""
    for piece in script["long" if script["question"] in prompt else "probe"]:
        time.sleep(piece["Pause"] / 1e9)
        text += piece["Text"]
        yield text


chat = gradio.ChatInterface(reply, analytics_enabled=False)
_, address, _ = chat.launch(server_name="127.0.0.1", prevent_thread_lock=True, quiet=True, ssr_mode=False)
print(address, flush=True)
sys.stdin.read()
