FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1
COPY requirements.txt /src/
RUN pip install --require-hashes -r /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src \
    && rm -r /src \
    && useradd --system --home-dir /data --create-home turnhall

USER turnhall
VOLUME /data
# A container cannot tell who can reach it, so it always runs as a public site does.
ENV TURNHALL_DATA_DIR=/data TURNHALL_URL=http://localhost:8000
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["turnhall", "serve", "--port", "8000"]
