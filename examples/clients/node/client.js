// Asks once, then queues a job and waits for its reply.
//
// npm install && node client.js
import { jetstream } from "@nats-io/jetstream";
import { connect, createInbox } from "@nats-io/transport-node";

function show(msg) {
  const result = msg.json();
  console.log(result.status, result.tier, JSON.stringify(result.analysis ?? result.message));
}

const nc = await connect({ servers: process.env.NATS_URL ?? "nats://127.0.0.1:4222" });

// An ask is answered within its timeout, by a fallback if need be.
const ask = { text: "我要做一个在线文档工具", timeout: "30s" };
show(await nc.request("reqfuse.ask.default", JSON.stringify(ask), { timeout: 32_000 }));

// A queued job waits out an outage. Listen first: a reply is not kept for latecomers.
const replies = nc.subscribe(createInbox(), { max: 1, timeout: 300_000 });
const job = { text: "The editor shall open a document within 2 seconds.", reply: replies.getSubject() };
await jetstream(nc).publish("reqfuse.jobs.default", JSON.stringify(job));
for await (const msg of replies) show(msg);

await nc.close();
