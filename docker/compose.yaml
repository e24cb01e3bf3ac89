# From the project's root: docker compose -p ttt -f docker/compose.yaml up -d

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: ttt
    restart: unless-stopped
    ports:
      - "7733:7733"
    volumes:
      - data:/data
    # Passed on from your shell or from docker/.env, if they are set there.
    environment:
      - TTT_INVITE
      - TTT_PUBLIC_ADDRESS
    ulimits:
      nofile: 65536
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
    name: ttt-data
