# Three durable servers behind HAProxy: docker compose -f docker/compose.yaml up --build
# Games use port 8080. Ports 8081 to 8083 reach one server each. See docs/sharding.md.
name: tilepath

x-shard: &shard
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    TILEPATH_DATA: /data
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 20s

services:
  proxy:
    image: haproxy:3.0
    environment:
      LISTEN: ":8080"
      SHARD1: 172.29.84.11:8080
      SHARD2: 172.29.84.12:8080
      SHARD3: 172.29.84.13:8080
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["127.0.0.1:8080:8080"]
    networks: {shards: {ipv4_address: 172.29.84.10}}
    # HAProxy sizes its tables by this limit, which some engines leave at a billion.
    ulimits: {nofile: 65536}
    depends_on: [shard1, shard2, shard3]
    restart: unless-stopped

  shard1:
    <<: *shard
    volumes: ["shard1:/data"]
    ports: ["127.0.0.1:8081:8080"]
    networks: {shards: {ipv4_address: 172.29.84.11}}

  shard2:
    <<: *shard
    volumes: ["shard2:/data"]
    ports: ["127.0.0.1:8082:8080"]
    networks: {shards: {ipv4_address: 172.29.84.12}}

  shard3:
    <<: *shard
    volumes: ["shard3:/data"]
    ports: ["127.0.0.1:8083:8080"]
    networks: {shards: {ipv4_address: 172.29.84.13}}

# Addresses are fixed because a stopped container's name does not resolve, and HAProxy would then
# send its maps' requests to servers that do not have them.
networks:
  shards:
    ipam:
      config: [{subnet: 172.29.84.0/24}]

volumes:
  shard1:
  shard2:
  shard3:
