# From the repository's root: docker build -f docker/Dockerfile -t tilepath .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN sh .ci/install-packages make && make image-packages
RUN make -j"$(nproc)" image-files

FROM ${BASE}
COPY --from=build /src/build/image/packages /tmp/packages
# The sqlite3 program is for backups.
RUN apt-get -qq update \
    && DEBIAN_FRONTEND=noninteractive \
       xargs apt-get -qq install --no-install-recommends sqlite3 </tmp/packages \
    && apt-get clean \
    && rm -rf /tmp/packages /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin tilepath \
    && install -d -o tilepath -g tilepath /data
COPY --from=build /src/build/image/tilepath /usr/local/bin/tilepath
COPY docker/healthcheck.sh /usr/local/bin/tilepath-healthcheck
USER 10001
ENV TILEPATH_HOST=0.0.0.0 TILEPATH_PORT=8080
EXPOSE 8080
# It listens only once --data is loaded, which can take a while.
HEALTHCHECK --interval=10s --timeout=3s --start-period=5m CMD ["tilepath-healthcheck"]
ENTRYPOINT ["tilepath"]
CMD ["serve"]
