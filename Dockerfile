FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm ci --include=dev --no-audit && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /opt/metamend
COPY --from=build /source/package.json ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
COPY --from=build /source/views views
COPY --from=build /source/warehouses warehouses
COPY --from=build /source/questions questions
RUN ln -s /opt/metamend/dist/cli/main.js /usr/local/bin/metamend \
  && mkdir -p /project/.metamend \
  && chown -R node:node /project

# There is no Python here. Reach DataHub through an MCP server that runs elsewhere (datahub.mcp).
USER node
WORKDIR /project
EXPOSE 4280
ENTRYPOINT ["metamend"]
CMD ["serve", "--host", "0.0.0.0", "--port", "4280", "--no-link"]
