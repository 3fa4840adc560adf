# From the top of the repository: docker build -f deploy/Dockerfile -t savage-bridge .
FROM python:3.11-slim AS build
COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bridge /src/bridge
COPY rules /src/rules
COPY vtt_module /src/vtt_module
RUN python -m venv /opt/savage-bridge && /opt/savage-bridge/bin/pip install --no-cache-dir -c /src/constraints.txt /src

FROM python:3.11-slim
COPY --from=build /opt/savage-bridge /opt/savage-bridge
RUN useradd --uid 10001 --user-group --no-create-home bridge && install -d -o bridge -g bridge -m 700 /data
USER 10001:10001
ENV PATH=/opt/savage-bridge/bin:$PATH SAVAGE_BRIDGE_HOST=0.0.0.0 SAVAGE_BRIDGE_PORT=8730 SAVAGE_BRIDGE_DATA_DIR=/data
VOLUME /data
EXPOSE 8730
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
  CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['SAVAGE_BRIDGE_PORT'])); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["savage-bridge"]
CMD ["serve"]
