#!/usr/bin/env bash
# Asks once, then queues a job and waits for its reply. The nats CLI reads NATS_URL.
set -euo pipefail

# An ask is answered within its timeout, by a fallback if need be. Plain text is a job too.
nats request --raw --timeout 32s reqfuse.ask.default '我要做一个在线文档工具'

# A queued job waits out an outage. Listen first: a reply is not kept for latecomers.
reply=_INBOX.example.$RANDOM$$
nats subscribe --count 1 --wait 5m "$reply" 2>&1 | {
	read -r _ # "Subscribing on ..."
	nats publish --jetstream --quiet --header "Reply-To:$reply" reqfuse.jobs.default \
		'The editor shall open a document within 2 seconds.'
	grep '^{'
}
