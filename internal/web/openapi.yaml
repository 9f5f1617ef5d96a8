# The operations. `go generate ./internal/web` adds the schemas of the Go types
# and the answers that every operation shares, and writes openapi.json.
openapi: 3.1.0
info:
  title: reqfuse
  version: "1"
  description: Analyses software requirements with language models. Any worker serves the whole fleet.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers: [{url: /}]
security: [{}, {token: []}]
paths:
  /analyze:
    post:
      operationId: analyze
      summary: Analyse one requirement and wait for the result
      parameters:
        - &model {name: model, in: query, description: A model's or pipeline's alias., schema: {type: string, default: default}}
        - &trace {name: traceparent, in: header, description: A W3C trace to continue., schema: {type: string}}
      requestBody: &job
        required: true
        description: A job, or any other text as the requirement itself. Content-Type is not read.
        content:
          application/json: {schema: {$ref: "#/components/schemas/Job"}, example: {prompt: 在线文档工具}}
          text/plain: {schema: {type: string}}
      responses:
        "200": {description: "An analysis, degraded or not.", content: &result {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        "400": {description: The job breaks a rule., content: *result}
        "404": {description: No such model., content: *result}
        "408": {description: The body came too slowly., content: *result}
        "409": {description: The id is used for another text or model., content: *result}
        "413": {description: The body is over 512 KiB., content: *result}
        "422": {description: "Nothing answered, and time will not cure it.", content: *result}
        "503":
          description: Nothing answered; try again later.
          headers: {Retry-After: {description: Seconds to wait., schema: {type: integer}}}
          content: *result
  /jobs:
    post:
      operationId: queueJob
      summary: Queue one job
      parameters: [*model, *trace]
      requestBody: *job
      responses:
        "202": {description: The job is stored., content: {application/json: {schema: {$ref: "#/components/schemas/Queued"}}}}
  /results/{batch}/{id}:
    get:
      operationId: getResult
      summary: Read a job's current result
      parameters:
        - &batch {name: batch, in: path, required: true, schema: {type: string}}
        - &id {name: id, in: path, required: true, schema: {type: string}}
        - {name: wait, in: query, description: "How long to wait for a first result, at most 5m.", schema: {type: string}, example: 30s}
      responses:
        "200": {description: "The result, whatever its status.", content: *result}
  /results/{batch}/{id}/timing:
    get:
      operationId: getTiming
      summary: Read when a job was queued and when its result was stored
      parameters: [*batch, *id]
      responses:
        "200": {description: The times., content: {application/json: {schema: {$ref: "#/components/schemas/Timing"}}}}
  /batches:
    post:
      operationId: uploadBacklog
      summary: Queue the rows of a backlog file
      description: Uploading a file again resumes it, and pays only for rows that no model has answered.
      parameters:
        - *model
        - {name: name, in: query, description: "The file's name, whose extension gives its format.", schema: {type: string}}
        - {name: batch, in: query, description: The batch; made from the file's name if absent., schema: {type: string}}
        - {name: fallback, in: query, description: False asks for the model's answers or explicit failures., schema: {type: boolean, default: true}}
        - {name: format, in: query, schema: {enum: [csv, tsv, xlsx, json, jsonl, md, docx, txt]}}
        - {name: encoding, in: query, schema: {type: string}, example: gb18030}
        - {name: sheet, in: query, description: "A workbook's sheet, by name or number.", schema: {type: string}}
        - {name: column, in: query, description: The columns that hold the requirement., schema: {type: array, items: {type: string}}}
        - {name: id-column, in: query, description: The column that holds your own ids., schema: {type: string}}
      requestBody:
        required: true
        description: The file, at most 128 MiB.
        content:
          application/octet-stream: {}
          multipart/form-data:
            schema: {type: object, required: [file], properties: {file: {type: string, contentMediaType: application/octet-stream}}}
      responses: &submission
        "202": {description: Every job is stored., content: {application/json: {schema: {$ref: "#/components/schemas/Submission"}}}}
    get:
      operationId: listBatches
      summary: List the newest batches that came from a file
      parameters: [{name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 20}}]
      responses:
        "200": {description: The batches., content: {application/json: {schema: {$ref: "#/components/schemas/BatchList"}}}}
  /batches/{batch}:
    get:
      operationId: getBatch
      summary: Read a batch's progress
      parameters: [*batch]
      responses:
        "200": {description: The counts., content: {application/json: {schema: {$ref: "#/components/schemas/Progress"}}}}
  /batches/{batch}/report:
    get:
      operationId: getReport
      summary: Download a batch with the results that it has so far
      parameters:
        - *batch
        - {name: format, in: query, schema: {enum: [jsonl, json, csv, tsv, xlsx, html, md], default: json}}
      responses:
        "200": {description: The report., content: {"*/*": {}}}
  /batches/{batch}/retry:
    post:
      operationId: retryBatch
      summary: Queue again the rows that failed or have no result
      parameters:
        - *batch
        - {name: degraded, in: query, description: Also the rows that a fallback answered., schema: {type: boolean, default: false}}
      responses: *submission
  /batches/{batch}/cancel:
    post:
      operationId: cancelBatch
      summary: End a batch's unanswered jobs as cancelled
      parameters: [*batch]
      responses:
        "204": {description: The cancellation is stored.}
  /breakers:
    get:
      operationId: listBreakers
      summary: Read every model's breaker
      responses:
        "200": {description: The breakers., content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Breaker"}}}}}
  /breakers/{model}:
    get:
      operationId: getBreaker
      summary: Read one model's breaker
      parameters: &alias [{name: model, in: path, required: true, schema: {type: string}}]
      responses: &breaker
        "200": {description: The breaker., content: {application/json: {schema: {$ref: "#/components/schemas/Breaker"}}}}
    put:
      operationId: forceBreaker
      summary: Hold a breaker open or closed for the whole fleet, or release it
      parameters: *alias
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
      responses: *breaker
  /fleet:
    get:
      operationId: getFleet
      summary: Read the workers, breakers, queues and the last five minutes
      responses:
        "200": {description: What the dashboard shows., content: {application/json: {schema: {$ref: "#/components/schemas/View"}}}}
  /metrics:
    get:
      operationId: getMetrics
      summary: Read this worker's metrics
      responses:
        "200": {description: Prometheus text., content: &text {text/plain: {schema: {type: string}}}}
  /openapi.json:
    get:
      operationId: getOpenAPI
      summary: Read this file
      responses:
        "200": {description: This file., content: {application/json: {schema: {type: object}}}}
  /healthz:
    get:
      operationId: getHealth
      summary: See that the process runs
      security: []
      responses:
        "200": {description: It runs., content: *text}
  /readyz:
    get:
      operationId: getReadiness
      summary: See that the worker takes jobs
      security: []
      responses:
        "200": {description: "It is connected and takes jobs, whatever its breakers say.", content: *text}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: Required if the worker's config sets http_token_env.}
  responses:
    Problem:
      description: A refusal. A 503 may pass, and comes with Retry-After.
      content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}
