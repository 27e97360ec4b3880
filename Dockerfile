FROM python:3.11-slim-bookworm

# pg_dump and psql are for `placard backup` and `restore`; osmium links to Expat.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libexpat1 postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system placard \
    && install --directory --owner placard --mode 700 /data

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

USER placard
ENV PLACARD_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["placard"]
CMD ["serve", "--host", "0.0.0.0"]
