      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  # WARNING: a Pages site is usually public, even when its repository is private.
  pages:
    needs: site
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
