FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 TURNHALL_STATIC_DIR=/srv/static
COPY requirements.txt /src/
RUN pip install --require-hashes -r /src/requirements.txt
COPY . /src
# The key that this step makes is thrown away with its folder: an image must not hold one.
RUN pip install --no-deps /src \
    && TURNHALL_DATA_DIR=/src/data turnhall collectstatic --no-input --verbosity 0 \
    && rm -r /src
RUN useradd --system --home-dir /data --create-home turnhall

USER turnhall
WORKDIR /data
VOLUME /data
# A container cannot tell who can reach it, so it always runs as a public site does.
ENV TURNHALL_DATA_DIR=/data TURNHALL_URL=http://localhost:8000
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["turnhall", "serve", "--port", "8000"]
