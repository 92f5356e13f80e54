      - uses: actions/upload-artifact@v6
        with:
          name: recallboard-site
          path: ${{ runner.temp }}/site
          retention-days: 14
