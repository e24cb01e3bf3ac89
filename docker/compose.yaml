# From the project's root: docker compose -p ttt -f docker/compose.yaml up -d

# Neither service names its image, since two builds that export one name collide.
services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    ports:
      - "7733:7733"
    volumes:
      - data:/data
    # Passed on from your shell or from docker/.env, if they are set there.
    environment:
      - TTT_INVITE
      - TTT_PUBLIC_ADDRESS
      # For the gateway. Never publish this port: whoever reaches it can claim any address.
      - TTT_PROXY_HOST=0.0.0.0
      - TTT_PROXY_PORT=7734
      - TTT_SSH_PORT=2222
    ulimits:
      nofile: 65536
    read_only: true
    tmpfs: [/tmp]  # for restore
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  ssh:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    entrypoint: [ttt-ssh, --server, "server:7734", --proxy-protocol]
    depends_on: [server]
    restart: unless-stopped
    ports:
      - "2222:2222"
    volumes:
      - ssh:/data
    environment:
      - TTT_SSH_PUBLIC_ADDRESS
    healthcheck:
      disable: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
    name: ttt-data
  ssh:
    name: ttt-ssh
