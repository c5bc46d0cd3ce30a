FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt && useradd --uid 10001 atlas
COPY . .

USER 10001
ENV HOST=0.0.0.0 PORT=8050
EXPOSE 8050
# Dash answers 200 at any path, so only the body tells.
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import os, sys, urllib.request as web; sys.exit(web.urlopen(f'http://127.0.0.1:{os.getenv(\"PORT\")}/healthz', timeout=5).read() != b'ok')"]
CMD ["gunicorn", "app:server"]
