# docker build -t armlet .                                compiles in the official Rust image
# docker build -t armlet --build-arg BUILDER=IMAGE .      compiles in an image of your own
# docker build -t armlet --target prebuilt .              takes a static binary that you built
# See docs/guide/docker.md.
ARG BUILDER=rust:1.95-bookworm

# Without a shell, this is the way to make an empty folder.
FROM scratch AS folders
WORKDIR /data/public

# Everything in the image but the binary.
FROM scratch AS runtime
# A new volume takes its owner from the folder that it covers.
COPY --from=folders --chown=65532:65532 /data /data
COPY LICENSE /
USER 65532:65532
ENV ARMLET_DIR=/data ARMLET_LISTEN=0.0.0.0
EXPOSE 8080 8443
HEALTHCHECK --interval=2s --timeout=2s CMD ["armlet", "health"]
ENTRYPOINT ["armlet"]
CMD ["serve"]

# Before `build`, because the classic builder runs every stage that precedes its target.
FROM runtime AS prebuilt
ARG PROFILE=release
COPY target/*-unknown-linux-gnu/${PROFILE}/armlet /usr/local/bin/armlet

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
# Naming the target keeps +crt-static away from procedural macros, which cannot be static.
RUN target=$(rustc --print host-tuple) \
 && RUSTFLAGS='-C target-feature=+crt-static' cargo build --profile dist --locked --bin armlet --target "$target" \
 && cp "target/$target/dist/armlet" /armlet

FROM runtime
COPY --from=build /armlet /usr/local/bin/armlet
