# The ports that docker-compose.yml publishes, without a domain and with one.
services:
  http:
    ports: ["${LIVEMINES_PORT:-8000}:80"]
  https:
    ports: ["80:80", "443:443", "443:443/udp"] # UDP is for HTTP/3.
