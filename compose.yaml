# `docker compose up --build` serves two replicas at http://localhost:8080/atlas/.
services:
  atlas-1: &replica
    build: .
    environment:
      ATLAS_PREFIX: /atlas/
      ATLAS_WORKERS: "1"
    read_only: true
    tmpfs: [/tmp]
    restart: unless-stopped
  atlas-2: *replica
  proxy:
    image: nginx:stable
    ports: ["8080:80"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      atlas-1: { condition: service_healthy }
      atlas-2: { condition: service_healthy }
    restart: unless-stopped
