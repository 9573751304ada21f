FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv --without-pip /opt/underhive \
    && pip --python /opt/underhive/bin/python install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.13-slim
# With FriBiDi, pictures can draw Arabic, Hebrew, Devanagari and Thai.
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends libfribidi0 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /var/lib/underhive underhive \
    && install -d -m 700 -o underhive -g underhive /var/lib/underhive
COPY --from=build /opt/underhive /opt/underhive
# XDG_DATA_HOME puts the default database, and every backup, on the volume.
ENV PATH=/opt/underhive/bin:$PATH XDG_DATA_HOME=/var/lib PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /var/lib/underhive
VOLUME /var/lib/underhive
HEALTHCHECK --interval=1m --timeout=20s --start-period=30s CMD ["underhive", "doctor", "--alive"]
ENTRYPOINT ["underhive"]
CMD ["run"]
