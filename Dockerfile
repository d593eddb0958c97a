FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /opt/livemines
COPY deploy/requirements.txt ./
RUN /opt/livemines/bin/pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY shared shared
COPY server server
COPY client_web client_web
RUN /opt/livemines/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 livemines && install -d -o livemines -m 700 /backups
COPY --from=build /opt/livemines /opt/livemines
ENV PATH=/opt/livemines/bin:$PATH
USER livemines
# It holds the default --data-dir, and the Valkey that is fetched if there is no --redis-url.
VOLUME /home/livemines
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=5s --start-period=20s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["livemines", "serve", "--host", "0.0.0.0", "--port", "8000"]
