"""Works a file of jobs through the LiteLLM Router and appends the results to another.

The Router has no queue or store, so the files stand in for them. The jobs come
with their prompts built, which spares this peer that work.
"""

import argparse
import asyncio
import json
import os
import signal

import litellm
import uvloop

LISTS = ("qualities", "functions", "users", "scenarios", "suggested", "questions")


def check(fields, words):
    valid = (
        all(fields[name] in words[name] for name in ("kind", "type", "domain"))
        and all(isinstance(fields[name], list) for name in LISTS)
        and all(isinstance(item, str) for name in LISTS for item in fields[name])
        and all(quality in words["qualities"] for quality in fields["qualities"])
    )
    if not valid:
        raise ValueError("the reply is not an analysis")
    return fields


async def analyse(router, job, words):
    try:
        reply = await router.acompletion(**job["request"])
        fields = check(json.loads(reply.choices[0].message.content), words)
    except Exception as error:  # the Router has spent its retries
        return {"id": job["id"], "status": "failed", "reason": type(error).__name__}
    usage = {"input": reply.usage.prompt_tokens, "output": reply.usage.completion_tokens}
    return {"id": job["id"], "status": "ok", "analysis": fields, "usage": usage}


async def main(args):
    litellm.telemetry = False
    litellm.suppress_debug_info = True
    deployment = {"model": "openai/" + args.model, "api_base": args.provider, "api_key": "none"}
    router = litellm.Router(
        model_list=[{"model_name": args.model, "litellm_params": deployment}], timeout=30, **args.policy
    )
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    print("worker ready", flush=True)
    while not os.path.exists(args.jobs) and not stopping.is_set():
        await asyncio.sleep(0.01)
    if stopping.is_set():
        return

    with open(args.jobs, "rb") as lines, open(args.results, "ab", buffering=0) as results:
        mine = (json.loads(line) for i, line in enumerate(lines) if i % args.shards == args.shard)

        async def work():
            while not stopping.is_set() and (job := next(mine, None)):
                results.write(json.dumps(await analyse(router, job, args.words)).encode() + b"\n")

        await asyncio.gather(*(work() for _ in range(args.concurrency)))
    await stopping.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("provider", "model", "jobs", "results"):
        parser.add_argument("--" + name, required=True)
    for name in ("concurrency", "shard", "shards"):
        parser.add_argument("--" + name, type=int, required=True)
    for name in ("words", "policy"):
        parser.add_argument("--" + name, type=json.loads, required=True)
    uvloop.run(main(parser.parse_args()))
