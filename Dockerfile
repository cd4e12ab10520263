FROM python:3.11-slim AS build
RUN python -m venv /opt/samedeal
COPY . /source
RUN /opt/samedeal/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home samedeal && install -d -o samedeal -g samedeal /data
COPY --from=build /opt/samedeal /opt/samedeal
ENV PATH=/opt/samedeal/bin:$PATH
USER 10001
# With no SAMEDEAL_DATABASE_URL, the SQLite file is made here.
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["samedeal", "serve", "--host", "0.0.0.0"]
