# From the top of the checkout: docker build -f hosting/Dockerfile -t neural-playground .
FROM python:3.15-slim

# Only these, so that no table, hand-in or secret that lies in the checkout gets into the image.
WORKDIR /source
COPY pyproject.toml README.md app.py ./
COPY .streamlit/config.toml .streamlit/
COPY pages pages
COPY playground playground
RUN pip install --no-cache-dir . && useradd --create-home playground \
    && install -d -m 700 -o playground /data
USER playground
WORKDIR /home/playground

# Classes and their hand-ins.
ENV NEURAL_PLAYGROUND_DATA=/data
VOLUME /data

# A container's own address is of no use to students, so Share must not offer it.
ENV STREAMLIT_BROWSER_SERVER_ADDRESS=localhost
EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8501/_stcore/health')"]
CMD ["neural-playground", "serve", "--server.headless=true", "--server.address=0.0.0.0"]
