# PostgreSQL, two servers and HAProxy. From the project's root, with POSTGRES_PASSWORD set in your shell or in docker/.env:
#   docker compose -p ttt -f docker/compose.standby.yaml up -d

# It names no image, since two builds that export one name collide.
x-server: &server
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  environment:
    - TTT_DB=postgresql://ttt@database/ttt
    - PGPASSWORD=${POSTGRES_PASSWORD:?choose a password for the database}
    - TTT_INVITE
    - TTT_PUBLIC_ADDRESS
    # For HAProxy. Never publish the proxy port: whoever reaches it can claim any address.
    - TTT_METRICS_HOST=0.0.0.0
    - TTT_PROXY_HOST=0.0.0.0
    - TTT_PROXY_PORT=7734
  ulimits:
    nofile: 65536
  read_only: true
  tmpfs: [/tmp]  # for restore
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      - POSTGRES_USER=ttt
      - POSTGRES_PASSWORD
    volumes:
      - database:/var/lib/postgresql/data
    # By TCP, since the server that sets up a new database listens only on its socket.
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ttt]
      interval: 2s
      retries: 60

  one: *server
  two: *server

  haproxy:
    image: haproxy:lts
    restart: unless-stopped
    depends_on: [one, two]
    ports:
      - "7733:7733"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    environment:
      - TTT_BIND=:7733
      - TTT_ONE=one:7734
      - TTT_ONE_METRICS_PORT=9733
      - TTT_TWO=two:7734
      - TTT_TWO_METRICS_PORT=9733
    ulimits:
      nofile: 65536

volumes:
  database:
    name: ttt-postgres
