FROM golang:1.26 AS build
# The image's Go may be a patch release behind go.mod.
ENV GOTOOLCHAIN=auto CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN go build -trimpath -ldflags "-s -w -X example.com/reqfuse/internal/cli.version=$VERSION" -o /out/ ./cmd/worker ./cmd/submit

FROM alpine:3.22
RUN adduser -D -u 10001 -h /data reqfuse
COPY --from=build /out/ /usr/local/bin/
USER 10001
WORKDIR /data
EXPOSE 8080
ENTRYPOINT ["worker"]
