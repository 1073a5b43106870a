name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # This image comes with rustup, Chrome and Firefox.
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: rustup toolchain install 1.96.0 --profile minimal -c clippy -c rustfmt -t wasm32-unknown-unknown
      - run: rustup default 1.96.0
      - run: npm test
        env:
          FLURRY_CHROMIUM: /usr/bin/google-chrome
          FLURRY_ADDRESS: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - run: node scripts/check-install.js --reuse
        env:
          FLURRY_CHROMIUM: /usr/bin/google-chrome

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
