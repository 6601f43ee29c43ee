# The app as a container. docs/hosting.md says how to run it.

FROM rust:1-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
COPY . /source
RUN python3 -m pip wheel --no-deps --wheel-dir /wheel /source

FROM python:3.15-slim
COPY --from=build /wheel /wheel
RUN pip install --no-cache-dir --only-binary :all: /wheel/*.whl
# A Hugging Face Space always runs as user 1000.
RUN useradd --create-home --uid 1000 shutbox && install -d -o shutbox -m 700 /data
USER 1000
WORKDIR /home/shutbox
ENV SHUTBOX_HOST=0.0.0.0 SHUTBOX_PORT=8450 SHUTBOX_DATA=/data
VOLUME /data
EXPOSE 8450
# Any answer will do, since with --base-path the root is "not found".
HEALTHCHECK --start-period=30s --timeout=10s CMD ["python", "-c", "import http.client, os; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['SHUTBOX_PORT'])); \
server.request('GET', '/'); server.getresponse()"]
ENTRYPOINT ["shutbox", "--no-browser"]
