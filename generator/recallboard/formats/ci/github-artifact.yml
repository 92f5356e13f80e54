      - uses: actions/upload-artifact@v7
        with:
          name: recallboard-site
          path: ${{ runner.temp }}/site
          retention-days: 14
