# One image serves as Ray's head, its workers and the command line, whose Python and Ray versions must match.
FROM python:3.14-slim-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends g++ && pip install --no-cache-dir uv
# Annoy's default flags produce code that runs only on the processor of the build machine.
ENV ANNOY_COMPILER_ARGS=-O3,-std=c++14,-fpermissive,-DANNOYLIB_MULTITHREADED_BUILD \
    UV_COMPILE_BYTECODE=1 \
    UV_PROJECT_ENVIRONMENT=/opt/partseek
# The extras of pyproject.toml to install, separated by spaces, as in `--build-arg EXTRAS="heic deep"`.
# heic is not a default because the wheels of pillow-heif are under the GPL.
ARG EXTRAS=""
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
# `ray up` runs the autoscaler in this image, and the autoscaler group provides its AWS client.
RUN uv sync --locked --no-dev --group autoscaler --no-install-project $(for extra in $EXTRAS; do echo "--extra=$extra"; done)
COPY partseek_core partseek_core
COPY indexer/partseek_indexer indexer/partseek_indexer
COPY query/partseek_query query/partseek_query
COPY partseek partseek
RUN uv sync --locked --no-dev --group autoscaler --no-editable $(for extra in $EXTRAS; do echo "--extra=$extra"; done)

FROM python:3.14-slim-trixie
# KubeRay's probes use wget, and `ray up` uses rsync and ssh.
# Docker would create ~/.ray as root when it mounts the token there.
RUN apt-get update && apt-get install -y --no-install-recommends openssh-client rsync wget \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 partseek \
    && install --directory --owner partseek --group partseek /home/partseek/.ray \
    && echo 'export PATH=/opt/partseek/bin:$PATH' > /etc/profile.d/partseek.sh
COPY --from=build /opt/partseek /opt/partseek
# `ray up` mounts the cluster's token under the HOME that the image declares, and otherwise under /root.
ENV HOME=/home/partseek \
    PATH=/opt/partseek/bin:$PATH \
    NUMBA_CACHE_DIR=/tmp/numba \
    RAY_USAGE_STATS_ENABLED=0
USER 1000
WORKDIR /home/partseek
CMD ["partseek", "--help"]
