# From the project's root: docker build -f docker/Dockerfile -t ttt .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/common.sh scripts/
RUN bash -c 'source scripts/common.sh && install_packages "${build_packages[@]}" "${metrics_packages[@]}" "${ssh_packages[@]}" \
    "${postgres_packages[@]}"'
COPY . .
RUN cmake -S . -B build -G Ninja -DTTT_TESTS=OFF -DTTT_METRICS=ON \
    && cmake --build build --parallel "$(nproc)" && strip build/bin/*
# The packages that hold the libraries which the programs load, whatever the base calls them.
RUN objdump -p build/bin/* | awk '$1 == "NEEDED" { print "*/" $2 }' | sort -u | xargs dpkg --search \
    | cut -d: -f1 | sort -u >/runtime-packages

FROM ${BASE}
COPY --from=build /runtime-packages /tmp/
RUN apt-get update \
    && xargs apt-get install --yes --no-install-recommends ca-certificates </tmp/runtime-packages \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /tmp/runtime-packages \
    && useradd --uid 7733 --home-dir /data ttt \
    && install -d -o ttt -g ttt /data
COPY --from=build /src/build/bin/ /usr/local/bin/
COPY docker/healthcheck /usr/local/bin/ttt-healthcheck
USER 7733:7733
ENV XDG_DATA_HOME=/data TTT_METRICS_PORT=9733
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["ttt-healthcheck"]
VOLUME /data
EXPOSE 7733 2222
STOPSIGNAL SIGTERM
ENTRYPOINT ["ttt-server"]
