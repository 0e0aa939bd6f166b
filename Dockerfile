# Untested: no image has been built from this file yet.
FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir "/source[postgres]" \
    && rm -r /source \
    && useradd --system --create-home --home-dir /data bluffhouse
USER bluffhouse
WORKDIR /data
VOLUME /data
ENV BLUFFHOUSE_HOST=0.0.0.0 \
    BLUFFHOUSE_PORT=8613 \
    BLUFFHOUSE_DB=/data/bluffhouse.db \
    BLUFFHOUSE_NO_BROWSER=1 \
    NUMBA_CACHE_DIR=/data/numba
EXPOSE 8613
HEALTHCHECK CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$BLUFFHOUSE_PORT/readyz')"
ENTRYPOINT ["bluffhouse"]
CMD ["serve"]
