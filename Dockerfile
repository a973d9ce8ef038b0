FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/faceup \
 && /opt/faceup/bin/pip install --no-cache-dir --only-binary :all: -c /source/constraints.txt /source

FROM python:3.11-slim-bookworm
# For backups. Its version must be no older than the server's in docker-compose.yml.
RUN apt-get update \
 && apt-get install -y --no-install-recommends postgresql-client-15 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --home-dir /var/lib/faceup faceup \
 && install -d -o faceup -g faceup /var/lib/faceup /var/cache/faceup
COPY --from=build /opt/faceup /opt/faceup
ENV PATH=/opt/faceup/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    FACEUP_DATA_DIR=/var/lib/faceup \
    NUMBA_CACHE_DIR=/var/cache/faceup
USER faceup
WORKDIR /var/lib/faceup
EXPOSE 8000
CMD ["faceup", "serve", "--host", "0.0.0.0"]
