"""Asks once, then queues a job and waits for its reply.

pip install -r requirements.txt && python client.py
"""

import asyncio
import json
import os

import nats


def show(msg):
    result = json.loads(msg.data)
    print(result["status"], result["tier"], json.dumps(result.get("analysis") or result["message"], ensure_ascii=False))


async def main():
    nc = await nats.connect(os.environ.get("NATS_URL", "nats://127.0.0.1:4222"))

    # An ask is answered within its timeout, by a fallback if need be.
    ask = {"text": "我要做一个在线文档工具", "timeout": "30s"}
    show(await nc.request("reqfuse.ask.default", json.dumps(ask).encode(), timeout=32))

    # A queued job waits out an outage. Listen first: a reply is not kept for latecomers.
    replies = await nc.subscribe(nc.new_inbox())
    job = {"text": "The editor shall open a document within 2 seconds.", "reply": replies.subject}
    await nc.jetstream().publish("reqfuse.jobs.default", json.dumps(job).encode())
    show(await replies.next_msg(timeout=300))

    await nc.close()


asyncio.run(main())
