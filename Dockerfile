FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt && useradd --uid 10001 atlas
COPY . .

USER 10001
ENV HOST=0.0.0.0 PORT=8050
EXPOSE 8050
# Dash answers 200 at any path, so only the body tells. Unlike urllib, this ignores http_proxy.
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import http.client, os, sys; web = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=5); web.request('GET', '/healthz'); sys.exit(web.getresponse().read() != b'ok')"]
CMD ["gunicorn", "app:server"]
